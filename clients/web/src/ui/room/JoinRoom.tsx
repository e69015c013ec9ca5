import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { signal, useSignal } from "@preact/signals";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { usingTouch } from "../../input/touch";
import { errorMessage, findRoom, quickMatch, Refusal } from "../../net/httpApi";
import { canResume, storeToken } from "../../net/identity";
import { lastSeat } from "../../net/lastSeat";
import { MOST_ON_A_SCREEN } from "../../net/protocol";
import { RoomSession } from "../../net/roomSession";
import { MaintenanceNotice } from "../home/MaintenanceNotice";
import { MenuLayout } from "../home/MenuLayout";
import { driverName, NameField, storedName } from "../home/NameField";
import { address, goHome, navigate, tournamentLink, updateAddress } from "../pageAddress";
import { LanguageButton } from "../settings/LanguagePicker";
import { tournamentOfHeat, useBackToBracketIfClosed } from "../tournament/heatRoom";
import { useRequest } from "../useQueries";
import { Room } from "./Room";
import { whenLetDown } from "./whenLetDown";

interface Props {
  code: string;
  watching: boolean;
}

const MOST_QUICK_TRIES = 3;

/** The room to join with no invitation page, and what to do on arrival. */
const directJoin = signal<{ code: string } & EntryOptions>({ code: "" });

/** For a person who has given their name already, so that `JoinRoom` need not ask. */
function skipInvitation(code: string, controller?: boolean): void {
  directJoin.value = { code, controller };
}

/** A room's code and, for a room that this page has just created, the host's token. */
export interface RoomToEnter {
  code: string;
  token?: string | null;
}

export interface EntryOptions {
  watching?: boolean;
  tv?: boolean;
  /** Left out, this person is a controller if they last were one in that room. */
  controller?: boolean;
  /** Whether to tell the room on arrival that this person is ready to race. */
  ready?: boolean;
  /** Whether this person, as the host, starts the race on arrival. */
  start?: boolean;
  password?: string;
  /** Whether to show the invitation page first. */
  ask?: boolean;
  /** How many rooms Race now has tried for this person, this one included. */
  quickTries?: number;
}

export function enterRoom({ code, token }: RoomToEnter, how: EntryOptions = {}): void {
  if (token) storeToken(code, token);
  directJoin.value = how.ask ? { code: "" } : { code, ...how };
  const to = { code, watching: how.watching, tv: how.tv, password: how.password };
  if ((how.quickTries ?? 0) > 1) updateAddress(to);
  else navigate(to);
}

/** The last try is in a new room, where nobody else can keep the race from starting. */
export async function raceNow(triesSoFar = 0): Promise<void> {
  const quickTries = triesSoFar + 1;
  enterRoom(await quickMatch(quickTries >= MOST_QUICK_TRIES), { ready: true, quickTries });
}

/** Joins a room, first asking for a name if need be, and explains a refusal. */
export function JoinRoom({ code, watching }: Props) {
  const resuming = useMemo(() => canResume(code), [code]);
  if (watching || resuming || directJoin.value.code === code)
    return <ConnectedRoom code={code} watching={watching} />;
  return <Invitation code={code} />;
}

function Invitation({ code }: { code: string }) {
  const found = useRequest(["invitation", code], () => findRoom(code).catch(keepIfMissing)).value;
  const held = useMemo(lastSeat, [code]);
  const returning = held?.code === code;
  useEffect(() => {
    if (returning) storedName.value = held.name;
  }, [held, returning]);
  if (found instanceof Refusal)
    return (
      <RefusalScreen
        code={code}
        refusal={found}
        watching={false}
        retry={() => skipInvitation(code)}
      />
    );
  const join = (controller: boolean) => {
    if (controller) updateAddress({ controllerOnly: true });
    skipInvitation(code, controller);
  };
  const hasChoice = usingTouch.value && !address.value.controllerOnly;
  const withTv = hasChoice && Boolean(found?.screens);
  // A phone's first choice depends on the room, and must not change under a thumb.
  const waiting = hasChoice && found === undefined;
  return (
    <MenuLayout demo={found ? { table: found.table, route: found.route } : null}>
      <div class="invitation-title">
        <h2>
          <Greeting code={code} name={found?.name} returning={returning} />
        </h2>
        <LanguageButton />
      </div>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          join(withTv);
        }}
      >
        <NameField />
        <button type="submit" class="primary big" disabled={waiting}>
          {waiting ? t`Finding the room…` : withTv ? t`Play with the TV` : t`Join the race`}
        </button>
      </form>
      {withTv && (
        <p class="secondary-text">
          {(found?.drivers ?? 0) < MOST_ON_A_SCREEN
            ? t`Your phone is the controller, and your car is on the TV.`
            : phonesOwnView(MOST_ON_A_SCREEN)}
        </p>
      )}
      {hasChoice && !waiting && (
        <button type="button" onClick={() => join(!withTv)}>
          {withTv ? t`I cannot see the TV` : t`Be a controller for another screen`}
        </button>
      )}
      <div class="row actions">
        <WatchButton code={code} />
        <button type="button" onClick={goHome}>
          {t({ message: "Back to the start", comment: "A button that goes to the home page" })}
        </button>
      </div>
    </MenuLayout>
  );
}

function phonesOwnView(phones: number): string {
  return plural(phones, {
    one: "With more than # phone in a race, yours shows your own car and the TV shows everyone.",
    other: "With more than # phones in a race, yours shows your own car and the TV shows everyone.",
  });
}

function Greeting({ code, name, returning }: { code: string; name?: string; returning: boolean }) {
  if (!name)
    return <>{returning ? t`Welcome back to room ${code}` : t`You are invited to room ${code}`}</>;
  return returning ? (
    <Trans comment="The name is a room's">
      Welcome back to <bdi>{name}</bdi>
    </Trans>
  ) : (
    <Trans comment="The name is a room's">
      You are invited to <bdi>{name}</bdi>
    </Trans>
  );
}

/** The refusal if the room does not exist. Other errors may be brief, so joining is still tried. */
function keepIfMissing(error: unknown): Refusal | null {
  return error instanceof Refusal && error.code === "no_room" ? error : null;
}

function ConnectedRoom({ code, watching }: Props) {
  const attempt = useSignal({ password: address.peek().password ?? "" });
  const { tv = false } = address.value;
  const session = useMemo(
    () =>
      new RoomSession(code, {
        name: watching ? storedName.peek().trim() : driverName(),
        role: watching ? "spectator" : "driver",
        screen: tv,
        controller: address.peek().controllerOnly || (directJoin.peek().controller ?? null),
        ...attempt.value,
      }),
    [code, watching, tv, attempt.value],
  );
  const [ended, room] = [session.endedBy.value, session.room.value];
  const answered = room !== null || ended !== null;

  useEffect(() => () => session.close(), [session]);
  useBackToBracketIfClosed(code, ended);
  useEffect(() => {
    const { ready, quickTries = MOST_QUICK_TRIES } = directJoin.peek();
    if (!answered || !ready) return;
    skipInvitation(code);
    const tryAnother = (triesSoFar: number) => {
      session.leave();
      raceNow(triesSoFar).catch(goHome);
    };
    const isLastTry = quickTries >= MOST_QUICK_TRIES;
    // The room may have filled, or begun its race, since Race now chose it.
    if (room?.phase !== "lobby" && !isLastTry) return tryAnother(quickTries);
    session.send({ type: "ready" });
    if (!isLastTry) return whenLetDown(session, () => tryAnother(MOST_QUICK_TRIES - 1));
  }, [session, answered, code]);
  useEffect(() => {
    if (!answered || !directJoin.peek().start) return;
    skipInvitation(code);
    session.send({ type: "start" });
  }, [session, answered, code]);

  const retry = (password: string) => {
    attempt.value = { password };
  };
  if (ended) return <RefusalScreen code={code} refusal={ended} watching={watching} retry={retry} />;
  if (room) return <Room session={session} room={room} />;
  return (
    <MenuLayout demo={null}>
      <p role="status">
        {session.retrying.value
          ? t`The server is not answering. Trying again…`
          : t`Joining the room…`}
      </p>
      <MaintenanceNotice />
      <button type="button" onClick={goHome}>
        {t({ message: "Back to the start", comment: "A button that goes to the home page" })}
      </button>
    </MenuLayout>
  );
}

const WORTH_RETRYING = [
  "password",
  "bad_name",
  "replaced",
  "too_fast",
  "room_full",
  "kicked",
  "removed",
  "forbidden",
];

function RefusalScreen({
  code,
  refusal,
  watching,
  retry,
}: Props & { refusal: Refusal; retry(password: string): void }) {
  const canRetry = WORTH_RETRYING.includes(refusal.code);
  const passwordField = useRef<HTMLInputElement>(null);
  useEffect(() => passwordField.current?.focus(), [refusal]);
  return (
    <MenuLayout>
      <div class="invitation-title">
        <p role="alert">{errorMessage(refusal)}</p>
        <LanguageButton />
      </div>
      {canRetry && (
        <form
          class="stack"
          onSubmit={(event) => {
            event.preventDefault();
            retry(String(new FormData(event.currentTarget).get("password") ?? ""));
          }}
        >
          {["bad_name", "forbidden"].includes(refusal.code) && <NameField />}
          {refusal.code === "password" && (
            <label class="field">
              <span>{t`Password`}</span>
              <input
                ref={passwordField}
                type="password"
                name="password"
                maxLength={64}
                autocomplete="off"
              />
            </label>
          )}
          <button type="submit" class="primary">
            {refusal.code === "replaced"
              ? t`Play here instead`
              : refusal.code === "password"
                ? t({
                    message: "Enter",
                    context: "go into a room",
                    comment: "A button under the password",
                  })
                : t`Try again`}
          </button>
        </form>
      )}
      {["room_full", "forbidden"].includes(refusal.code) && !watching && (
        <WatchButton code={code} />
      )}
      {tournamentOfHeat(code) && (
        <a
          class="button primary"
          href={tournamentLink(tournamentOfHeat(code))}
        >{t`See the bracket`}</a>
      )}
      {refusal.code === "version" && (
        <button type="button" class="primary" onClick={() => location.reload()}>
          {t({ message: "Reload", comment: "A button: load the page again" })}
        </button>
      )}
      <button type="button" onClick={goHome}>
        {t({ message: "Back to the start", comment: "A button that goes to the home page" })}
      </button>
    </MenuLayout>
  );
}

function WatchButton({ code }: { code: string }) {
  return (
    <button type="button" onClick={() => navigate({ code, watching: true })}>
      {t({ message: "Just watch", comment: "A button: be a spectator" })}
    </button>
  );
}
