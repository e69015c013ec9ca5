/** On a button, the key or pad button that does the same. It is no part of the button's name. */
export function ShortcutKey({ label }: { label: string }) {
  return (
    <span class="shortcut-key" aria-hidden="true">
      <kbd dir="ltr">{label}</kbd>
    </span>
  );
}
