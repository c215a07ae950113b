/**
 * The build puts this in place of `@secretlint/profiler`, which keeps every mark for ever and searches them all for
 * each new one. An alias reaches whichever copy of it is installed.
 */
export const secretLintProfiler = { mark: (): void => undefined };
