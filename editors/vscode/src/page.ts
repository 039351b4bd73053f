// What the server, the extension and the web view in media/ tell each other about a page.

type Tone = 'good' | 'warning' | 'error' | 'faint' | 'quote' | 'cut';

/** A part of a line. With a URI it is a link. */
export interface Phrase {
  text: string;
  tone?: Tone;
  uri?: string;
  line?: number;
}

export interface Item {
  label?: string;
  tone?: Tone;
  current?: boolean;
  lines: Phrase[][];
}

export interface Section {
  title: string;
  name?: string;
  tone?: Tone;
  folded?: boolean;
  facts: Phrase[][];
  bar?: { own: number; used: number; limit: number };
  items: Item[];
}

export interface Page {
  title: string;
  uri?: string;
  sections: Section[];
  notes: string[];
}

/** What the web view draws. */
export interface Drawing {
  page: Page;
  buttons: string[];
}

/** What the web view reports: that it has loaded, or that the user chose a button or a link. */
export type Message = { kind: 'ready' } | { kind: 'button'; title: string } | { kind: 'link'; uri: string; line: number | undefined };
