import { spawnSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { arch, availableParallelism, cpus, loadavg, totalmem, type } from 'node:os'
import { parseArgs } from 'node:util'
import type { Figure } from './line.js'
import { otherBuildOnDemand } from './other-build.js'
import { callInChild } from './own-process.js'
import { markdownTable } from './table.js'

const folder = new URL('lines/', import.meta.url)

const hardware = () =>
  `${availableParallelism()} cores of ${cpus()[0]?.model.trim() ?? 'an unknown processor'}, ` +
  `${Math.round(totalmem() / 2 ** 30)} GiB, ${type()} ${arch()}, Node ${process.versions.node}. ` +
  `Load average at the start: ${loadavg()[0]!.toFixed(1)}.`

const isBuilt = () =>
  process.env['FLEETWRIGHT_DIST'] ||
  spawnSync('npm', ['run', 'build'], { stdio: ['ignore', 2, 2] }).status === 0

async function main(): Promise<number> {
  const { values, positionals: asked } = parseArgs({
    options: { against: { type: 'string' } },
    allowPositionals: true,
  })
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
  const other = otherBuildOnDemand(values.against)
  for (const name of asked.length > 0 ? new Set(asked) : known) {
    console.error(`Measuring ${name}`)
    const call = { module: new URL(`${name}.ts`, folder).href, name: 'default', args: [] }
    await callInChild<Figure[]>(call, { locateOther: other.locate }).then(
      (measured) => figures.push(...measured),
      (error: Error) => {
        console.error(error.message)
        failed.push(name)
      },
    )
  }
  await other.remove()
  console.log(`${markdownTable(figures)}\n\n${machine}`)
  if (failed.length > 0) console.log(`\nCould not run: ${failed.join(', ')}.`)
  return failed.length > 0 ? 1 : 0
}

process.exitCode = await main().catch((error: Error & { code?: string }) => {
  if (!error.code?.startsWith('ERR_PARSE_ARGS')) throw error
  console.error(`${error.message}\nUsage: npm run bench -- [--against COMMIT_OR_DIST] [LINE...]`)
  return 2
})
