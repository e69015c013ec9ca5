// An iPhone's silent switch mutes Web Audio, unless the page counts as playing media.

import silenceUrl from "./silence.wav";

let silence: HTMLAudioElement | undefined;

/** Call it in a tap. Turning it off lets other apps' music play again. */
export function playThroughSilentSwitch(on: boolean): void {
  const { audioSession } = navigator as { audioSession?: { type: string } };
  if (audioSession) audioSession.type = on ? "playback" : "auto";
  else if ("GestureEvent" in window) {
    // Safari before 16.4 has no audio session, but an audio element that is playing does as well.
    silence ??= Object.assign(new Audio(silenceUrl), { loop: true });
    if (on) silence.play().catch(() => null);
    else silence.pause();
  }
}
