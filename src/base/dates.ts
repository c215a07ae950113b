export const DAY_MS = 86_400_000;

/** The local calendar day, as `YYYY-MM-DD`. */
export function dayOf(time: Date | string | number): string {
  const date = new Date(time);
  const pad = (value: number): string => String(value).padStart(2, '0');
  return `${date.getFullYear()}-${pad(date.getMonth() + 1)}-${pad(date.getDate())}`;
}

/** The local day and time, as `YYYY-MM-DD HH:MM`. */
export function minuteOf(time: string | number): string {
  const date = new Date(time);
  return `${dayOf(date)} ${date.toTimeString().slice(0, 5)}`;
}
