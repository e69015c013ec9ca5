/** Looks up a name that came from a file, where it may be "constructor" or "__proto__". */
export function ownValue<T>(values: Record<string, T>, name: string): T | undefined {
  return Object.keys(values).includes(name) ? values[name] : undefined;
}
