const fs = require('node:fs');
const path = require('node:path');

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** The licences of the libraries among a bundle's inputs. Most of them ask to travel with every copy. */
module.exports = function notices(inputs) {
  const folders = new Set(inputs.flatMap(input => PACKAGE_FOLDER.exec(input) ?? []));
  return [...folders].sort().map(notice).join('\n\n');
};

function notice(folder) {
  const { name, version, license } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const texts = fs
    .readdirSync(folder)
    .filter(file => /^licen[cs]e/i.test(file))
    .map(file => fs.readFileSync(path.join(folder, file), 'utf8').trim());
  return [`===== ${name} ${version} (${license}) =====`, ...texts].join('\n\n');
}
