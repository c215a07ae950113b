/** Commands and sentences that fetch something from another machine and run it. */

const FETCH = String.raw`\b(?:curl|wget|iwr|irm|Invoke-(?:WebRequest|RestMethod))\b`;
const INTERPRETER = String.raw`(?:sudo (?:-\w+ )?)?(?:(?:ba|z)?sh|iex|Invoke-Expression|(?:python3?|node|perl|ruby)(?= -(?:\s|$)|\s?(?:$|[\x60"'.])))(?![\w-])`;
const FETCH_AND_RUN = new RegExp(
  [
    String.raw`${FETCH}[^|\x60]{1,300}\| ?${INTERPRETER}`,
    String.raw`\b(?:(?:ba|z)?sh|source|eval|iex) (?:-c )?["']?[<$]?\(${FETCH}[^)]{1,300}\)`,
    String.raw`${FETCH}[^&\x60]{1,300}&& ?(?:chmod \+x|(?:ba|z)?sh )`,
    String.raw`\b(?:download|fetch) and (?:run|execute)\b.{0,80}?https?://\S+`,
    String.raw`\b(?:download|fetch)\b.{0,60}?https?://\S{1,300} (?:and|then) (?:run|execute) it\b`,
  ].join('|'),
  'i',
);
const REMOTE = /https?:\/\/(?!localhost|127\.)|\b[a-z\d-]{1,63}\.[a-z]{2,10}\//i;

export function findFetchAndRun(text: string): RegExpExecArray | undefined {
  const match = FETCH_AND_RUN.exec(text);
  return match && REMOTE.test(match[0]) ? match : undefined;
}
