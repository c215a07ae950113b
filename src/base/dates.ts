export const DAY_MS = 86_400_000;

/** The local calendar day, as `YYYY-MM-DD`. */
export function dayOf(date: Date): string {
  const pad = (value: number): string => String(value).padStart(2, '0');
  return `${date.getFullYear()}-${pad(date.getMonth() + 1)}-${pad(date.getDate())}`;
}
