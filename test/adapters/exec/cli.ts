import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { onTestFinished } from 'vitest'
import { main } from '../../../adapters/cli/program.js'
// The program imports its commands as they run, which is not to count against a test's time.
import '../../../adapters/cli/run/run.js'
import '../../../adapters/cli/run/run-exec.js'
import { shellQuote } from '../../../adapters/cli/terminal/shell.js'

export const pathOf = (path: string) => fileURLToPath(new URL(path, import.meta.url))
export const node = (script: string, ...args: string[]) =>
  [process.execPath, pathOf(script), ...args].map(shellQuote).join(' ')
export const WIDGETS = '../../operators/widgets'

/** A folder for one test, with `story.yaml` if there are steps, and the command line run there. */
export function workspace(steps?: object[], setting = {}, context = { onTestFinished }) {
  const folder = mkdtempSync(join(tmpdir(), 'fleetwright-'))
  context.onTestFinished(() => rmSync(folder, { recursive: true }))
  const story = { version: 1, name: 'story', clusters: [{ name: 'hub' }], ...setting, steps }
  if (steps) writeFileSync(join(folder, 'story.yaml'), JSON.stringify(story))
  async function cli(argv: string[], env = {}) {
    const seen = { out: '', err: '' }
    const status = await main(argv, {
      workingFolder: folder,
      env: { PATH: process.env.PATH, ...env },
      isTerminal: false,
      out: (text) => void (seen.out += text),
      err: (text) => void (seen.err += text),
    })
    return { status, ...seen }
  }
  return {
    folder,
    cli,
    run: (command: string, ...flags: string[]) => cli(['run', 'story.yaml', '--exec', command, ...flags]),
  }
}
