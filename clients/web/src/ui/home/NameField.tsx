import { t } from "@lingui/core/macro";
import { storedSignal } from "../../browserStorage";

export const storedName = storedSignal("name", "");

export function defaultName(): string {
  return t({
    message: "Racer",
    context: "default name",
    comment: "The name of a player who has typed none. At most 24 characters",
  });
}

export function driverName(): string {
  return storedName.value.trim() || defaultName();
}

/** The field for the player's name, which is remembered. */
export function NameField() {
  return (
    <label class="field">
      <span>{t`Your name`}</span>
      <input
        value={storedName}
        maxLength={24}
        dir="auto"
        placeholder={defaultName()}
        autocomplete="nickname"
        onInput={(event) => {
          storedName.value = event.currentTarget.value;
        }}
      />
    </label>
  );
}
