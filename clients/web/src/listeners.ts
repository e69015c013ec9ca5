/** Event listeners that are removed together. Chromium 87 cannot do so with an `AbortSignal`. */
export class Listeners {
  private removers: (() => void)[] = [];

  add<E extends Event>(target: EventTarget, type: string, listener: (event: E) => void): void {
    target.addEventListener(type, listener as EventListener);
    this.removers.push(() => target.removeEventListener(type, listener as EventListener));
  }

  every(intervalMs: number, action: () => void): void {
    const timer = setInterval(action, intervalMs);
    this.removers.push(() => clearInterval(timer));
  }

  readonly removeAll = (): void => {
    for (const remove of this.removers.splice(0)) remove();
  };
}
