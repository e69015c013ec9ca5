import { storedSignal } from "../../browserStorage";

export const storedName = storedSignal("name", "");

export function driverName(): string {
  return storedName.value.trim() || "Racer";
}

/** The field for the player's name, which is remembered. */
export function NameField() {
  return (
    <label class="field">
      <span>Your name</span>
      <input
        value={storedName}
        maxLength={24}
        placeholder="Racer"
        autocomplete="nickname"
        onInput={(event) => {
          storedName.value = event.currentTarget.value;
        }}
      />
    </label>
  );
}
