// The requests of someone who is driving alone against the clock.

import { asThisDevice, longTimeout, requestJson } from "./httpApi";
import type { Challenge, CreatedRoom, NewChallenge, NewTrial } from "./protocol";

export function openTrial(trial: NewTrial): Promise<CreatedRoom> {
  return requestJson("api/trials", trial, { ...asThisDevice(), ...longTimeout() });
}

export function createChallenge(lap: NewChallenge): Promise<Challenge> {
  return requestJson("api/challenges", lap, { ...asThisDevice(), ...longTimeout() });
}

export function fetchChallenge(id: string): Promise<Challenge> {
  return requestJson(`api/challenges/${encodeURIComponent(id)}`, undefined, {
    ...asThisDevice(),
    ...longTimeout(),
  });
}
