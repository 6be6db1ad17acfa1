import { spawn, spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { PassThrough } from 'node:stream'
import { expect, test, vi } from 'vitest'
import { startCommand } from '../../../adapters/exec/command.js'
import { followOutput } from '../../../adapters/exec/output.js'
import { pathOf } from './cli.js'

const LIMIT = { timeout: 50_000 }
/** On Linux, also a process that has left the group. It prints the ids of all, and its kubeconfig. */
const FAMILY = `sleep 600 & a=$!; ${process.platform === 'linux' ? 'setsid' : ''} sleep 600 & echo $KUBECONFIG $$ $a $!; wait`

const stateOf = (pid: string) =>
  spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout.trim()

async function expectGone(line: string) {
  const [kubeconfig = '', ...pids] = line.trim().split(' ')
  expect(pids).toHaveLength(3)
  await vi.waitFor(() => expect(pids.map(stateOf).filter((state) => /^[^Z]/.test(state))).toEqual([]), LIMIT)
  await vi.waitFor(() => expect(existsSync(kubeconfig)).toBe(false), LIMIT)
}

test('a pause stops the group, and the end leaves nothing of it', async () => {
  const lines: string[] = []
  const reporter = { printed: (line) => lines.push(line), ended() {} }
  const command = startCommand({ line: FAMILY, workingFolder: '.', env: process.env }, () => '{}', reporter)
  await vi.waitFor(() => expect(lines).toHaveLength(1), LIMIT)
  command.freeze!()
  await vi.waitFor(() => expect(stateOf(lines[0]!.split(' ')[2]!)).toMatch(/^T/), LIMIT)
  await command.end()
  await expectGone(lines[0]!)
})

test('a paused command does not outlive a parent that is killed', async () => {
  const script = `const { startCommand } = await import(process.argv[1])
    const printed = (line) => (command.freeze(), console.log(line))
    const command = startCommand({ line: process.argv[2], workingFolder: '.', env: process.env }, () => '{}', { printed })`
  const module = pathOf('../../../adapters/exec/command.ts')
  const parent = spawn(process.execPath, [
    '--import',
    'tsx',
    '--input-type=module',
    '-e',
    script,
    module,
    FAMILY,
  ])
  const line = await new Promise<string>((resolve) => parent.stdout.setEncoding('utf8').once('data', resolve))
  parent.kill('SIGKILL')
  await expectGone(line)
})

test('a flood of output is bounded, and keeps its end', async () => {
  const stream = new PassThrough()
  const lines: string[] = []
  const output = followOutput(stream, (line) => lines.push(line))
  stream.end(`${'again\n'.repeat(100_000)}${'long '.repeat(10_000)}\nlast words`)
  await output.ended
  output.flush()
  expect(lines.length).toBeLessThan(1000)
  expect(lines.at(-2)!.length).toBeLessThan(2100)
  expect(lines.at(-1)).toBe('last words')
})
