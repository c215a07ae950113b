import type { Feature } from '../feature';

/** Every feature by its name, in the order in which they speak. A module is evaluated only when it is named. */
// prettier-ignore
export const FEATURES: Readonly<Record<string, () => Promise<Feature>>> = {
  recall: async () => (await import('./recall')).recall,
  marks: async () => (await import('./marks')).marks,
  seeds: async () => (await import('./seeds')).seeds,
  task: async () => (await import('./task')).task,
  colony: async () => (await import('./colony')).colony,
  witness: async () => (await import('./witness')).witness,
  bet: async () => (await import('./bet')).bet,
  guard: async () => (await import('./guard')).guard,
};
