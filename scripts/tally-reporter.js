const fs = require('node:fs');
const { reporters } = require('mocha');

/** Mocha's dots, and the counts in a file, so that a run that dies cannot pass for one that ended. */
module.exports = class TallyReporter extends reporters.Dot {
  constructor(runner, options) {
    super(runner, options);
    runner.once('end', () => {
      const { passes, failures } = runner.stats;
      fs.writeFileSync(process.env.TALLY_FILE, JSON.stringify({ passed: passes, failed: failures }));
    });
  }
};
