// The long checks of `fuzz --exec`. Arguments name the checks to run; flags go to each campaign.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { controllerManagerCommand, WORKLOADS } from './controller-manager.js'

const BUG_LIMIT_S = 120
const widgets = (bug = '') => [
  'test/operators/widgets/story.yaml',
  '--exec',
  `node test/operators/widgets/client-node.mjs ${bug}`,
]

/** `shows` is what a planted bug's finding says. */
const checks: Record<string, { args: () => string[]; shows?: RegExp }> = {
  'early-status': { args: () => widgets('early-status'), shows: /-seed in hub is missing/ },
  'stale-list': { args: () => widgets('stale-list'), shows: /a-seed in hub is missing/ },
  'missed-delete': { args: () => widgets('missed-delete'), shows: /b-(config|seed) in hub is left over/ },
  'sticky-colour': {
    args: () => [...widgets('sticky-colour'), '--vary', 'Widget'],
    shows: /-config in hub differs/,
  },
  fixed: { args: () => [...widgets(), '--runs', '200'] },
  'fixed-varied': { args: () => [...widgets(), '--vary', 'Widget', '--runs', '50'] },
  'controller-manager': { args: () => [WORKLOADS, '--exec', controllerManagerCommand(), '--runs', '100'] },
}

const argv = process.argv.slice(2)
const names = argv.splice(
  0,
  argv.concat('--').findIndex((word) => word.startsWith('--')),
)
const out = mkdtempSync(join(tmpdir(), 'fleetwright-operators-'))
for (const name of names.length > 0 ? names : Object.keys(checks)) {
  if (!Object.hasOwn(checks, name)) throw new Error(`${name} is none of ${Object.keys(checks).join(', ')}`)
  const { args, shows } = checks[name]!
  const startMs = performance.now()
  const command = ['dist/adapters/cli/main.js', 'fuzz', ...args(), '--json', '--out', out, ...argv]
  const { stdout, status } = spawnSync(process.execPath, command, {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const seconds = Math.round((performance.now() - startMs) / 1000)
  const {
    histories = 0,
    historiesPerSecond = 0,
    findings: [found] = [],
    unrepeated = [],
  } = JSON.parse(stdout || '{}')
  const passed = shows ? shows.test(found?.message ?? '') && seconds <= BUG_LIMIT_S : status === 0
  const speed = `${histories} histories, ${(60 * historiesPerSecond).toFixed(1)} a minute, ${unrepeated.length} unrepeated`
  console.log(`${passed ? 'ok  ' : 'FAIL'} ${name}: ${seconds} s, ${speed}`)
  if (found)
    console.log(
      `     ${found.message} (${found.scenario?.steps.length} steps, ${found.repeats?.failed} of ${found.repeats?.played} replays)`,
    )
  if (!passed) process.exitCode = 1
}
if (process.exitCode) console.log(`Findings are in ${out}.`)
else rmSync(out, { recursive: true })
