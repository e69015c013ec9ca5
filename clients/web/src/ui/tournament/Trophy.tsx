export function Trophy() {
  return (
    <svg class="trophy" viewBox="0 0 24 24" aria-hidden="true">
      <path d="M6.5 3h11v6.5a5.5 5.5 0 0 1-4.3 5.4V18H16l1 3H7l1-3h2.8v-3.1a5.5 5.5 0 0 1-4.3-5.4z" />
      <path class="handles" d="M6.5 5.2H3c0 4 1.5 6 4.5 6.3M17.5 5.2H21c0 4-1.5 6-4.5 6.3" />
    </svg>
  );
}
