/** Whose list a script or target is on. Every JavaScript package manager reads the same `npm` list. */
export type TaskList = 'npm' | 'deno' | 'composer' | 'make' | 'just' | 'task' | 'rake' | 'python' | 'cargo' | 'gradle';

export interface Task {
  name: string;
  /** What it runs. A task that turns up under another name with the same body was renamed. */
  body: string;
}

/** A runtime or a dependency, with its version as the manifest writes it: `^18.2.0`, `>=3.11`, or nothing. */
export interface Requirement {
  name: string;
  version: string;
}

/** What one file says about the project. */
export interface Declarations {
  tasks?: Task[];
  /** More tasks come from elsewhere: an include, a pattern, a plug-in. */
  moreTasks?: boolean;
  /** Make's pattern rules, such as `test-%`. */
  patterns?: string[];
  runtimes?: Requirement[];
  dependencies?: Requirement[];
  /** Tools that it chooses or configures, as `packageManager` and `[tool.black]` do. */
  tools?: string[];
}

export interface Manifest extends Required<Declarations> {
  /** From the top of the checkout, with forward slashes. */
  path: string;
  taskList?: TaskList;
  /** It does not parse, so what it lacks proves nothing. */
  broken: boolean;
}
