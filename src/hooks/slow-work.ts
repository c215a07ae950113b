/**
 * All of the core that a hook may need on a rare call, such as to build an index. A feature reaches it only through
 * `await import('../slow-work')`, which the build keeps in a file of its own.
 */
export { maskSecrets } from '../base/secrets';
