import { execFile } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import type { Line } from '../line.js'
import { commandPath } from '../package-under-test.js'
import { rounded } from '../stopwatch.js'

/** Each thread compiles the code for itself, which would dominate a short campaign. */
const DURATION = process.env['FLEETWRIGHT_FUZZ_DURATION'] || '60s'

/** Left alone, one job spreads over two cores, since V8 compiles and collects garbage on threads of its own. */
function onOneCore(): string[] {
  const [, core] = /^Cpus_allowed_list:\s*(\d+)/m.exec(readFileSync('/proc/self/status', 'utf8')) ?? []
  return ['taskset', '--cpu-list', core ?? '0']
}

async function campaign(flags: string[] = [], launcher: string[] = []) {
  const cwd = mkdtempSync(join(tmpdir(), 'fleetwright-bench-'))
  try {
    const [program, ...args] = [...launcher, process.execPath, commandPath]
    const { stdout } = await promisify(execFile)(program, [...args, 'fuzz', '--json', '--seed=1', ...flags], {
      cwd,
    })
    return JSON.parse(stdout) as { histories: number; historiesPerSecond: number; virtualOverReal: number }
  } finally {
    rmSync(cwd, { recursive: true })
  }
}

const line: Line = async () => {
  const rates = { 1: 0, 2: 0 }
  // In this order, a steady drift of the machine's speed cancels out.
  for (const jobs of [1, 2, 2, 1] as const) {
    const flags = [`--jobs=${jobs}`, `--duration=${DURATION}`]
    rates[jobs] += (await campaign(flags, jobs === 1 ? onOneCore() : [])).historiesPerSecond / 2
  }
  const { histories, historiesPerSecond, virtualOverReal } = await campaign()
  return [
    {
      work: '`fuzz --jobs 2`',
      measured: `${rounded(rates[2])} histories/s`,
      baseline: `\`--jobs 1\`, held to one core: ${rounded(rates[1])} histories/s`,
      result: `${rounded(rates[2] / rates[1])} times the rate`,
      target: 'at least 1.7',
      met: rates[2] / rates[1] >= 1.7,
    },
    {
      work: `The default fuzz campaign of ${histories} histories`,
      measured: `${rounded(historiesPerSecond)} histories/s`,
      result: `${rounded(virtualOverReal)} times real time`,
    },
  ]
}

export default line
