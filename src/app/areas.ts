/**
 * The areas of the API. Each function that an area exports is a use case: it takes the project and plain data, and gives
 * plain data. An argument may also be an async function, such as a question to the person. An area is read on first use.
 */
export const AREAS = {
  check: () => import('./check'),
  findings: () => import('./findings'),
  overview: () => import('./overview'),
  verify: () => import('./verify'),
  dream: () => import('./dream'),
  review: () => import('./review'),
  notes: () => import('./notes'),
  remember: () => import('./remember'),
  search: () => import('./search'),
  history: () => import('./history'),
  sessions: () => import('./sessions'),
  hooks: () => import('./hooks'),
  hookRecords: () => import('./hook-records'),
  guards: () => import('./guards'),
  stores: () => import('./stores'),
  settings: () => import('./settings'),
  doctor: () => import('./doctor'),
};
