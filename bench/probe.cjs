// Loaded into each program that is measured. A connection ends the run, so no time is spent waiting for a network.
require('node:net').Socket.prototype.connect = () => {
  process.stderr.write('The program tried to use the network.\n');
  process.exit(2);
};

process.on('exit', () => require('node:fs').writeSync(2, `\n${process.resourceUsage().maxRSS}\n`));
