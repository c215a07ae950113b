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

export function isCalendarDay(text: string): boolean {
  const date = new Date(`${text}T00:00:00Z`);
  return !Number.isNaN(date.getTime()) && date.toISOString().slice(0, 10) === text;
}

export function addDays(day: string, count: number): string {
  const date = new Date(`${day}T00:00:00Z`);
  date.setUTCDate(date.getUTCDate() + count);
  return date.toISOString().slice(0, 10);
}
