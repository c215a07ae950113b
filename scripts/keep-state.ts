/** `npm run keep-state`: keeps what this version stores as a fixture, which every later version must open. */
import '../test/support/setup';
import fs from 'node:fs';
import path from 'node:path';
import { version } from '../package.json';
import { portableCopy, usedShop } from '../test/support/used-state';

const dir = path.resolve(__dirname, '../test/fixtures/stored', version);

void usedShop().then(box => {
  fs.rmSync(dir, { recursive: true, force: true });
  for (const [name, text] of Object.entries(portableCopy(box))) {
    fs.mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    fs.writeFileSync(path.join(dir, name), text);
  }
});
