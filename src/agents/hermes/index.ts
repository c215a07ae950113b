import type { Agent } from '../agent';
import { separatorOf } from './format';
import { whyAbsent } from './homes';
import { lock } from './lock';
import { sessions } from './sessions';
import { hermesStores } from './stores';

export const hermes: Agent = {
  id: 'hermes',
  name: 'Hermes Agent',
  landmarks: [],
  stores: hermesStores,
  whyAbsent,
  separatorOf,
  lock,
  sessions,
};
