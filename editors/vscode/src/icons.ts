/** Keeps a label as text. A quick pick or the Testing view would draw $(name) as an icon. */
export const plain = (text: string): string => text.replaceAll('$(', '\\$(');

export const unescaped = (label: string): string => label.replaceAll('\\$(', '$(');
