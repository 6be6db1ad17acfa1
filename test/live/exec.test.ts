import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { parse } from 'yaml'
import { node, pathOf, WIDGETS, workspace } from '../adapters/exec/cli.js'
import { controllerManagerCommand, WORKLOADS } from '../operators/controller-manager.js'
import { claimPort } from './servers/ports.js'
import { builtCommand } from '../built-package.js'

const STORY = pathOf(`${WIDGETS}/story.yaml`)
const BRISK = ['--idle', '100ms', '--patience', '3s']
const widgets = (bug = '') => node(`${WIDGETS}/plain.mjs`, bug)
const map = (name: string) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } })

// They mostly wait.
test.concurrent('a finding repeats, and replays against the bug but not against the fix', async (context) => {
  const { cli } = workspace(undefined, {}, context)
  const flags = [...BRISK, '--jobs', '3', '--runs', '3', '--shrink', '3s', '--json']
  const { status, out, err } = await cli(['fuzz', STORY, '--exec', widgets('early-status'), ...flags])
  expect(status, out + err).toBe(1)
  expect(err).toContain('not compared, since it differs without faults: ConfigMap a-seed: /data/seed')
  const [finding] = JSON.parse(out).findings
  expect(finding).toMatchObject({ history: 2, invariant: 'ends-the-same', repeats: { failed: 3, played: 3 } })
  expect(finding.message).toContain('ConfigMap default/a-seed in hub is missing')
  const replays = ['early-status', ''].map((bug) =>
    cli(['run', finding.file, '--exec', widgets(bug), ...BRISK]),
  )
  expect((await Promise.all(replays)).map((replay) => replay.status)).toEqual([1, 0])
})

test.concurrent(
  'an operator with a fixed port is played alone, and one failure is no finding',
  async (context) => {
    const { cli } = workspace([{ apply: map('ping') }, { expect: map('pong') }], {}, context)
    const { port, release } = await claimPort()
    context.onTestFinished(release)
    // The rehearsal starts it five times, and the next start is history 0's.
    const flaky = `echo >> starts; [ $(wc -l < starts) -eq 6 ] && exit 9; exec ${node('fixtures/poller.mjs', String(port))}`
    const { status, out, err } = await cli([
      'fuzz',
      'story.yaml',
      '--exec',
      flaky,
      ...BRISK,
      '--jobs',
      '2',
      '--runs',
      '2',
    ])
    expect(err).toContain('histories are played one at a time')
    expect(out).toMatch(/Failed once, and not when played again:\n {2}history 0, .*status 9/)
    expect(status, out).toBe(0)
  },
)

test('kube-controller-manager ends the same after a crash, without waiting for its Lease', async (context) => {
  const { steps } = parse(readFileSync(WORKLOADS, 'utf8'))
  const { run } = workspace(
    [{ crash: { afterWrites: 3 } }, ...steps],
    { invariants: ['does-not-throw', 'ends-the-same'] },
    context,
  )
  const { out } = await run(controllerManagerCommand(), '--json')
  expect(JSON.parse(out).scenarios).toMatchObject([{ passed: true, unfiredFaults: [] }])
})

test('Ctrl-C ends the command before fleetwright exits', async (context) => {
  const { folder } = workspace([{ wait: '1h' }], {}, context)
  const file = join(folder, 'pid')
  const argv = [
    'fuzz',
    join(folder, 'story.yaml'),
    '--exec',
    `echo $$ > ${file}.new; mv ${file}.new ${file}; sleep 600`,
  ]
  const child = spawn(process.execPath, [builtCommand(), ...argv])
  await vi.waitFor(() => expect(existsSync(file)).toBe(true), { timeout: 200_000 })
  child.kill('SIGINT')
  expect(await once(child, 'exit')).toEqual([130, null])
  expect(() => process.kill(Number(readFileSync(file, 'utf8')), 0)).toThrow('ESRCH')
})
