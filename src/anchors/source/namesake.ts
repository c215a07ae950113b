/** The same for a symbol and a file that is called like it: `giftWrap` and `gift-wrap.ts`. */
export const lettersOf = (name: string): string => name.replace(/\..*|[-_]/g, '').toLowerCase();
