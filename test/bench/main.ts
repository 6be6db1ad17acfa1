import { fork, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync } from 'node:fs'
import { arch, availableParallelism, cpus, loadavg, totalmem, type } from 'node:os'
import type { Figure } from './line.js'
import { markdownTable } from './table.js'

const LINE_LIMIT_MS = 30 * 60_000
const folder = new URL('lines/', import.meta.url)

/** Only the table goes to standard output. Undefined if the line could not run. */
async function measure(name: string): Promise<readonly Figure[] | undefined> {
  let figures: readonly Figure[] | undefined
  const child = fork(new URL('child.ts', import.meta.url), [new URL(`${name}.ts`, folder).href], {
    execArgv: [...process.execArgv, '--expose-gc'],
    stdio: ['ignore', 2, 2, 'ipc'],
    timeout: LINE_LIMIT_MS,
  }).on('message', (message) => (figures = message as Figure[]))
  const [status] = await once(child, 'close')
  return status === 0 && figures?.length ? figures : undefined
}

const hardware = () =>
  `${availableParallelism()} cores of ${cpus()[0]?.model.trim() ?? 'an unknown processor'}, ` +
  `${Math.round(totalmem() / 2 ** 30)} GiB, ${type()} ${arch()}, Node ${process.versions.node}. ` +
  `Load average at the start: ${loadavg()[0]!.toFixed(1)}.`

const isBuilt = () =>
  process.env['FLEETWRIGHT_DIST'] ||
  spawnSync('npm', ['run', 'build'], { stdio: ['ignore', 2, 2] }).status === 0

async function main(asked: readonly string[]): Promise<number> {
  const known = readdirSync(folder).flatMap((file) => (file.endsWith('.ts') ? [file.slice(0, -3)] : []))
  const unknown = asked.filter((name) => !known.includes(name))
  if (unknown.length > 0) {
    console.error(`There is no line ${unknown.join(' or ')}. The lines are ${known.join(', ')}.`)
    return 2
  }
  const machine = hardware()
  if (!isBuilt()) return 1
  const figures: Figure[] = []
  const failed: string[] = []
  for (const name of asked.length > 0 ? new Set(asked) : known) {
    console.error(`Measuring ${name}`)
    const measured = await measure(name)
    if (measured) figures.push(...measured)
    else failed.push(name)
  }
  console.log(`${markdownTable(figures)}\n\n${machine}`)
  if (failed.length > 0) console.log(`\nCould not run: ${failed.join(', ')}.`)
  return failed.length > 0 ? 1 : 0
}

process.exitCode = await main(process.argv.slice(2))
