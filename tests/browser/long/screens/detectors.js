// Finds what is wrong with a screen. Each detector returns its findings as lines of text.

(() => {
  const SLACK_PX = 1.5;
  const TEXT_ATTRIBUTES = ["aria-label", "aria-valuetext", "title", "placeholder", "alt"];
  const AXES = [
    { from: "left", to: "right", size: "Width", edge: "Left", overflow: "overflowX" },
    { from: "top", to: "bottom", size: "Height", edge: "Top", overflow: "overflowY" },
  ];
  const root = () => document.documentElement;

  const painted = new Set();
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    painted.add(String(text));
    fillText.call(this, text, ...rest);
  };

  const nextFrame = () => new Promise(requestAnimationFrame);

  /** Waits until the page has been laid out and drawn, and ends what is sliding or fading in. */
  async function settle() {
    await nextFrame();
    await document.fonts.ready;
    await nextFrame();
    await nextFrame();
    for (const animation of document.getAnimations())
      if (animation.effect.getComputedTiming().endTime <= 1500) animation.finish();
  }

  /** As if it had been chosen in another tab. */
  async function speak(language) {
    localStorage["tabletop.language"] = JSON.stringify(language);
    dispatchEvent(new StorageEvent("storage", { key: "tabletop.language" }));
    const deadline = performance.now() + 15_000;
    while (root().lang !== language) {
      if (performance.now() > deadline) throw new Error(`The page does not change to ${language}`);
      await nextFrame();
    }
    painted.clear();
  }

  /** What is behind an open dialog is another stop's business. */
  const front = () => [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;

  function isShown(element) {
    if (getComputedStyle(element).display === "contents") return isShown(element.parentElement);
    return element.checkVisibility({ visibilityProperty: true });
  }

  const shownElements = () => [front(), ...front().querySelectorAll("*")].filter(isShown);

  const ownTexts = (element) =>
    [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());

  function describe(element) {
    const named = element.closest("[class]");
    const place = named?.classList[0] ? `.${named.classList[0]}` : "";
    return named === element ? element.localName + place : `${place} ${element.localName}`.trim();
  }

  const without = (patterns, text) =>
    patterns.reduce((rest, each) => rest.replace(new RegExp(each, "g"), " "), text);

  /** The pseudo-language has no plain letter, so any that is not `allowed` is untranslated. */
  function english(allowed) {
    const texts = [...painted].map((text) => ["a canvas", text]);
    texts.push(["the tab's title", document.title]);
    for (const element of shownElements()) {
      if (element.closest("kbd, code, [translate=no], body [lang]")) continue;
      // An announcement is spoken once, in the language of its moment.
      if (element.matches(".race-announcer *")) continue;
      const own = [
        ...ownTexts(element).map((node) => node.data),
        ...TEXT_ATTRIBUTES.map((name) => element.getAttribute(name) ?? ""),
        ...[...(element.options ?? [])].filter(({ lang }) => !lang).map(({ label }) => label),
        ...["::before", "::after"].map(
          (part) => /^"(.*)"/.exec(getComputedStyle(element, part).content)?.[1] ?? "",
        ),
      ];
      texts.push(...own.map((text) => [describe(element), text]));
    }
    return texts
      .filter(([, text]) => /[A-Za-z]{2}|\d ?[a-z]/.test(without(allowed, text)))
      .map(([where, text]) => `English in ${where}: "${text.trim()}"`);
  }

  /** The box of a text's letters, less the room that its font leaves above and below them. */
  function inkOf(node) {
    const range = new Range();
    range.setStart(node, node.data.search(/\S/));
    range.setEnd(node, node.data.trimEnd().length);
    const { left, right, top, bottom } = range.getBoundingClientRect();
    const leading = (range.getClientRects()[0]?.height ?? 0) / 4;
    return { left, right, top: top + leading, bottom: bottom - leading };
  }

  const sticksOut = (inner, outer, { from, to }) =>
    inner[from] < outer[from] - SLACK_PX || inner[to] > outer[to] + SLACK_PX;

  /** The element and those around it whose overflow applies to it, from the inside out. */
  function* containersOf(element) {
    let position = "static";
    for (let each = element; each !== document.body; each = each.parentElement) {
      const style = getComputedStyle(each);
      const holdsAll = style.transform !== "none";
      const isEscaped =
        position === "fixed" || (position === "absolute" && style.position === "static");
      if (style.display === "contents" || (isEscaped && !holdsAll)) continue;
      position = style.position;
      if (style.display !== "inline") yield each;
      if (each.matches("dialog[open]")) break;
    }
    if (position !== "fixed") yield root();
  }

  /** All that scrolling `container` along `axis` can bring into `box`. */
  function reachOf(container, box, axis) {
    const spare = container[`scroll${axis.size}`] - container[`client${axis.size}`];
    const scrolled = container[`scroll${axis.edge}`];
    const isReversed = axis.from === "left" && getComputedStyle(container).direction === "rtl";
    const before = isReversed ? spare + scrolled : scrolled;
    return { [axis.from]: box[axis.from] - before, [axis.to]: box[axis.to] + spare - before };
  }

  function overflowOf(container, axis) {
    if (container !== root()) return getComputedStyle(container)[axis.overflow];
    const set = [root(), document.body].map((each) => getComputedStyle(each)[axis.overflow]);
    return set.find((each) => each !== "visible") ?? "auto";
  }

  /** Why a part of `ink` can never be seen, if that is so. */
  function whyHidden(element, ink, axis, mayBeShortened) {
    const screen = { left: 0, top: 0, right: root().clientWidth, bottom: root().clientHeight };
    let span = ink;
    for (const container of containersOf(element)) {
      const overflow = overflowOf(container, axis);
      if (overflow === "visible") continue;
      const box = container === root() ? screen : container.getBoundingClientRect();
      const scrolls = overflow === "auto" || overflow === "scroll";
      const isShortened = mayBeShortened && getComputedStyle(container).textOverflow === "ellipsis";
      if (!isShortened && sticksOut(span, scrolls ? reachOf(container, box, axis) : box, axis))
        return container === root() ? "off the screen" : `clipped by ${describe(container)}`;
      const clamp = (value) => Math.max(box[axis.from], Math.min(value, box[axis.to]));
      span = { [axis.from]: clamp(span[axis.from]), [axis.to]: clamp(span[axis.to]) };
    }
    return sticksOut(span, screen, axis) ? "off the screen" : undefined;
  }

  function isForEyes(element) {
    for (let each = element; each !== document.body; each = each.parentElement) {
      const { opacity, overflow } = getComputedStyle(each);
      const { width, height } = each.getBoundingClientRect();
      if (opacity === "0" || (overflow !== "visible" && width <= 1 && height <= 1)) return false;
    }
    return true;
  }

  function whyCutOff(node, names) {
    const [element, ink] = [node.parentElement, inkOf(node)];
    if (ink.left === ink.right) return undefined;
    const button = element.closest("button, .button")?.getBoundingClientRect();
    const isName = !/\p{L}/u.test(without(names, node.data));
    const hidden = AXES.map((axis) => whyHidden(element, ink, axis, isName)).find(Boolean);
    const spills = button && !isName && AXES.some((axis) => sticksOut(ink, button, axis));
    return hidden ?? (spills ? "spills out of its button" : undefined);
  }

  /** A field's placeholder or chosen option, if it is wider than the field. */
  function tooWideFor(field, names) {
    const text = field.selectedOptions?.[0]?.label ?? ((!field.value && field.placeholder) || "");
    if (!/\p{L}/u.test(without(names, text))) return undefined;
    const style = getComputedStyle(field, field.placeholder ? "::placeholder" : null);
    const ruler = document.createElement("canvas").getContext("2d");
    ruler.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const { paddingLeft, paddingRight } = getComputedStyle(field);
    const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    return ruler.measureText(text).width > room + SLACK_PX ? text : undefined;
  }

  /** Only `names` may end in an ellipsis. */
  function cutOff(names) {
    const found = [];
    for (const scroller of new Set([root(), front()]))
      if (
        scroller.scrollWidth > scroller.clientWidth + SLACK_PX &&
        overflowOf(scroller, AXES[0]) === "auto"
      )
        found.push(`${scroller === root() ? "the page" : "the dialog"} scrolls sideways`);
    for (const element of shownElements()) {
      const isField = element.matches("select, input[placeholder]");
      const nodes = ownTexts(element);
      if (!(isField || nodes.length) || !isForEyes(element)) continue;
      const wide = isField && tooWideFor(element, names);
      if (wide) found.push(`too wide for ${describe(element)}: "${wide}"`);
      for (const node of nodes) {
        const why = whyCutOff(node, names);
        if (why) found.push(`${why}: ${describe(element)} "${node.data.trim()}"`);
      }
    }
    return found;
  }

  async function inaccessible() {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `axe ${id}: ${html.slice(0, 140)}`));
  }

  window.detectors = { settle, speak, english, cutOff, inaccessible };
})();
