import { readFileSync } from 'node:fs';

/** This process's peak resident memory. On Linux, `maxRSS` would start at the size of the parent process. */
export function peakMegabytes(): number {
  const kibibytes = process.platform === 'linux'
    ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))![1])
    : process.resourceUsage().maxRSS;
  return (kibibytes * 1024) / 1e6;
}
