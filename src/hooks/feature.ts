import type { Action } from '../agents/session';
import type { Site } from '../project/project';
import type { EventName, HookEvent, ToolCall } from './events';

/** Lines for the agent under one heading. The frame caps them and leaves out what the session has heard. */
export interface Remarks {
  /** In Nightjar's own words, such as "Notes about src/cart.ts:". */
  heading: string;
  /** Most useful first, with secrets already masked. */
  items: readonly Remark[];
  /** How many of the items that are new to the session may be said. */
  limit?: number;
}

export interface Remark {
  text: string;
  /** What is said only once, if not the text itself. */
  key?: string;
}

export interface Reply {
  say?: Remarks;
  /** Why the tool call, or the stop, is refused. It counts only from a feature that may block. */
  block?: string;
  /** Why the person must approve the tool call. Likewise. */
  ask?: string;
}

export type Handle<Name extends EventName> = (
  event: HookEvent<Name>,
  site: Site,
) => Reply | undefined | Promise<Reply | undefined>;

interface Handler<Name extends EventName> {
  /** The tool calls that it wants. Without it, all of them. */
  actions?: HookEvent<Name> extends ToolCall ? readonly Action[] : never;
  /** False if the edit of a notebook's cell need not start the hook. */
  notebooks?: boolean;
  handle: Handle<Name>;
}

export interface Feature {
  /** For `nightjar hooks list` and the editor's checklist, which cuts it off at about 75 characters. */
  summary: string;
  /** Nobody has shown yet that it helps. */
  experimental?: boolean;
  /** Installing a feature subscribes it to just these events. */
  on: { [Name in EventName]?: Handler<Name> };
}

/** A line of memory that a hook may put before the agent. */
export interface Recalled extends Remark {
  /** It is from a subagent's own memory, and for that subagent alone. */
  agent?: string;
}
