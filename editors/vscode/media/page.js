// Draws a page in a web view. All that it is given becomes text nodes, never HTML.
/** @import { Drawing, Item, Message, Phrase, Section } from '../src/page' */

/** @type {{ postMessage(message: Message): void }} */
// @ts-expect-error -- the editor provides it
const editor = acquireVsCodeApi();
/** @type {string | undefined} */
let subject;

/** @param {string} tag @param {(string | false | undefined)[]} classes @param {(Node | string)[]} children */
function element(tag, classes, children = []) {
  const made = document.createElement(tag);
  made.className = classes.filter(Boolean).join(' ');
  for (const child of children) made.append(child);
  return made;
}

/** Names an element, so that it is found again after an update. @param {HTMLElement} made @param {string} key */
function keyed(made, key) {
  made.dataset.key = key;
  return made;
}

/** @param {Phrase} phrase */
function drawPhrase({ text, tone, uri, line }) {
  if (uri === undefined) return element(tone === 'cut' ? 'del' : 'span', [tone], [text]);
  const link = keyed(element('a', [tone === 'quote' && tone], [text]), uri);
  const open = () => editor.postMessage({ kind: 'link', uri, line });
  link.role = 'link';
  link.tabIndex = 0;
  link.addEventListener('click', open);
  link.addEventListener('keydown', (event) => event.key === 'Enter' && open());
  return link;
}

/** @param {Phrase[]} line */
const drawLine = (line) => element('p', [], line.map(drawPhrase));

/** @param {Item} item */
function drawItem({ label, tone, current, lines }) {
  const body = element('div', ['lines'], lines.map(drawLine));
  const item = label ? element('li', ['labelled'], [element('div', ['label', tone], [label]), body]) : element('li', [tone], [body]);
  if (current) {
    item.ariaCurrent = 'true';
    item.tabIndex = -1;
  }
  return keyed(item, label ?? lines[0]?.[0]?.uri ?? lines[0]?.[0]?.text ?? '');
}

/** The facts beside the bar say the same as text. @param {NonNullable<Section['bar']>} bar */
function drawBar({ own, used, limit }) {
  const parts = Object.entries({ own, others: Math.min(used, limit) - own, over: used - limit }).filter(([, size]) => size > 0);
  const bar = element('div', ['bar'], parts.map(([name, size]) => {
    const part = element('div', [name]);
    part.style.width = `${(100 * size) / Math.max(used, limit)}%`;
    return part;
  }));
  bar.ariaHidden = 'true';
  return bar;
}

/** @param {Section} section */
function drawSection({ title, tone, folded, facts, bar, items }) {
  const list = element('ul', [], items.map(drawItem));
  if (folded) return keyed(element('details', [], [keyed(element('summary', [], [title]), 'summary'), list]), 'details');
  const heading = element('h2', [tone], [title]);
  heading.tabIndex = -1;
  const header = element('header', [], [heading, ...(bar ? [drawBar(bar)] : []), ...facts.map(drawLine)]);
  // What changes is after the colon: the verdict, or the cost.
  return keyed(element('section', [], [header, list]), title.split(': ')[0] ?? '');
}

/** @param {string} title */
function drawButton(title) {
  const button = keyed(element('button', [], [title]), title);
  button.addEventListener('click', () => editor.postMessage({ kind: 'button', title }));
  return button;
}

/** @typedef {{ name: string, tone: Section['tone'], drawn: HTMLElement }} Target */

/** The most sections that get a button each. That is enough for all runtimes. */
const maxJumps = 12;

/** Draws the way to each section that has a name. @param {Target[]} targets */
function drawJumps(targets) {
  const nav = keyed(element('nav', []), 'nav');
  nav.ariaLabel = 'Sections';
  if (targets.length <= maxJumps) {
    for (const { name, tone, drawn } of targets) {
      const button = nav.appendChild(keyed(element('button', [tone], [name]), name));
      button.addEventListener('click', () => enter(drawn));
    }
    return nav;
  }
  const sorted = [...targets].sort((a, b) => a.name.localeCompare(b.name));
  const menu = document.createElement('select');
  menu.ariaLabel = 'Go to a section';
  menu.append(new Option('Go to…'), ...sorted.map(({ name }) => new Option(name)));
  menu.addEventListener('change', () => {
    const target = sorted[menu.selectedIndex - 1];
    if (target) showSection(target.drawn);
  });
  menu.addEventListener('blur', () => (menu.selectedIndex = 0));
  nav.append(keyed(menu, 'menu'));
  return nav;
}

/** Returns the named elements, each under the names from the page down to it. */
function byPath() {
  /** @type {Map<string, HTMLElement>} */
  const found = new Map();
  /** @param {Element} parent @param {string} above */
  function walk(parent, above) {
    for (const child of parent.children) {
      let path = above;
      if (child instanceof HTMLElement && child.dataset.key !== undefined) {
        for (path += `\n${child.dataset.key}`; found.has(path); ) path += '+';
        found.set(path, child);
      }
      walk(child, path);
    }
  }
  walk(document.body, '');
  return found;
}

/** Changes the page, and keeps what is unfolded, in focus and at the top. @param {() => void} change */
function keepingPlace(change) {
  const before = [...byPath()];
  const focused = before.find(([, old]) => old === document.activeElement)?.[0];
  const top = scrollY > 0 ? before.find(([, old]) => old.tagName === 'LI' && old.getBoundingClientRect().top >= 0) : undefined;
  const offset = top?.[1].getBoundingClientRect().top ?? 0;
  change();
  const after = byPath();
  for (const [path, old] of before) {
    if (old.hasAttribute('open')) after.get(path)?.setAttribute('open', '');
  }
  const anchor = top && after.get(top[0]);
  if (anchor) scrollBy(0, anchor.getBoundingClientRect().top - offset);
  if (focused !== undefined && document.hasFocus()) after.get(focused)?.focus({ preventScroll: true });
}

const navHeight = () => document.querySelector('nav')?.offsetHeight ?? 0;

/** The headers stay in view below the buttons, which may wrap. */
const fitHeaders = () => document.body.style.setProperty('--nav', `${navHeight()}px`);

const sectionInView = () => [...document.querySelectorAll('section')].find((section) => section.getBoundingClientRect().bottom > navHeight() + 1);

/** @param {ParentNode | undefined} within */
const markedIn = (within) => /** @type {HTMLElement | null | undefined} */ (within?.querySelector('[aria-current]'));

/** Returns the open skill's entry, for the runtime that is in view if it has one. */
const currentItem = () => markedIn(sectionInView()) ?? markedIn(document);

/** Centres an item below its header, which stays in view, unless it is seen already. @param {HTMLElement} item */
function reveal(item) {
  const header = navHeight() + (item.closest('section')?.querySelector('header')?.offsetHeight ?? 0);
  const { top, bottom, height } = item.getBoundingClientRect();
  if (top < header || bottom > innerHeight) scrollBy(0, top - header - Math.max(8, (innerHeight - header - height) / 2));
}

/** Scrolls to a section, and on to the open skill's entry in it. @param {HTMLElement} section */
function showSection(section) {
  const marked = markedIn(section);
  if (marked) reveal(marked);
  const gap = section.getBoundingClientRect().top - navHeight();
  if (!marked || gap > 0) scrollBy(0, gap);
}

/** Shows a section, and has Tab go on from there. @param {HTMLElement} section */
function enter(section) {
  showSection(section);
  (markedIn(section) ?? section.querySelector('h2'))?.focus({ preventScroll: true });
}

/** @param {Drawing} drawing */
function draw({ page, buttons }) {
  const main = element('main', []);
  /** @type {Target[]} */
  const targets = [];
  for (const section of page.sections) {
    const drawn = drawSection(section);
    ((section.folded && main.lastElementChild) || main).append(drawn);
    if (section.name) targets.push({ name: section.name, tone: section.tone, drawn });
  }
  main.append(element('footer', [page.sections.length > 0 && 'faint'], [...page.notes.map((note) => element('p', [], [note])), ...buttons.map(drawButton)]));
  const wasMarked = Boolean(markedIn(document));
  const lastKey = sectionInView()?.dataset.key;
  keepingPlace(() => {
    document.body.replaceChildren(...(targets.length > 1 ? [drawJumps(targets)] : []), main);
    fitHeaders();
  });

  const marked = markedIn(main);
  if (marked && (page.uri !== subject || !wasMarked)) {
    // The preview of another skill stays with the runtime that the user was reading.
    const section = targets.find(({ drawn }) => drawn.dataset.key === lastKey)?.drawn ?? marked.closest('section');
    if (section) showSection(section);
  } else if (page.uri !== undefined && page.uri !== subject) {
    scrollTo(0, 0);
  }
  subject = page.uri;
}

addEventListener('message', (/** @type {MessageEvent<Drawing>} */ event) => draw(event.data));
addEventListener('resize', fitHeaders);
// Tab goes on from the open skill's entry, not from the first of hundreds.
addEventListener('focus', () => document.activeElement === document.body && currentItem()?.focus({ preventScroll: true }));
editor.postMessage({ kind: 'ready' });
