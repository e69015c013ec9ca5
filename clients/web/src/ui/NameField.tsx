import { preference } from "../stored";

export const myName = preference("name", "");

export function driverName(): string {
  return myName.value.trim() || "Racer";
}

export function NameField() {
  return (
    <label class="field">
      <span>Your name</span>
      <input
        value={myName}
        maxLength={24}
        placeholder="Racer"
        autocomplete="nickname"
        onInput={(event) => {
          myName.value = event.currentTarget.value;
        }}
      />
    </label>
  );
}
