// Preloaded into a command. While the file FULL_DISK exists, the disk has no room for the files whose path holds its text.
const fs = require('node:fs');

const { existsSync, fstatSync, openSync, readFileSync, statfsSync, writeSync } = fs;
const paths = new Map();

function isFullFor(path) {
  if (path === undefined || path === process.env.FULL_DISK || !existsSync(process.env.FULL_DISK)) return false;
  return path.includes(readFileSync(process.env.FULL_DISK, 'utf8'));
}

fs.openSync = (path, ...rest) => {
  const file = openSync(path, ...rest);
  paths.set(file, String(path));
  return file;
};

fs.writeSync = (file, ...rest) => {
  if (!isFullFor(paths.get(file)) || !fstatSync(file).isFile()) return writeSync(file, ...rest);
  throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
};

fs.statfsSync = (path) => Object.assign(statfsSync(path), existsSync(process.env.FULL_DISK) && { bavail: 0 });
