// npm run bench -- DATA [SECTION…]: prints the tables of docs/speed.md, and draws its plots. $PYTHON must have spaCy.
import { cpus } from 'node:os';
import { oneOf } from '../lib/errors.js';
import { timeFormats, timeInterfaces, timeSubcommands, timeTexts } from './speed/features.js';
import { Inputs } from './speed/inputs.js';
import { comparePeers } from './speed/peers.js';
import { timeScaling } from './speed/scale.js';

const SECTIONS: Record<string, (inputs: Inputs) => void | Promise<void>> = {
  peers: comparePeers,
  interfaces: timeInterfaces,
  texts: timeTexts,
  formats: timeFormats,
  subcommands: timeSubcommands,
  scaling: (inputs) => timeScaling(inputs, 100),
  gigabyte: (inputs) => timeScaling(inputs, 1000),
};

const [data, ...chosen] = process.argv.slice(2);
if (!data) throw new Error('Give the data folder: npm run bench -- DATA');
const names = Object.keys(SECTIONS);
const sections = chosen.length > 0 ? chosen.map((name) => oneOf('section', name, names)) : names.filter((name) => name !== 'gigabyte');

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
const inputs = new Inputs(data);
for (const name of sections) await SECTIONS[name](inputs);
