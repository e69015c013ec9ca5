export function Logo() {
  return (
    <h1 class="logo">
      <span>Tabletop</span> <strong>Turbo</strong>
    </h1>
  );
}
