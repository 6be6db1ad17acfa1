import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { main } from '../../adapters/cli/program.js'

/** A folder with these files, for one test. */
export function folderWith(files: Readonly<Record<string, string>>) {
  const folder = mkdtempSync(join(tmpdir(), 'fleetwright-types-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [name, text] of Object.entries({ 'package.json': '{"type":"module"}', ...files }))
    writeFileSync(join(folder, name), text)
  return folder
}

/** Runs `fleetwright types`. */
export async function printTypes(workingFolder: string, ...paths: string[]) {
  const printed = { out: '', err: '' }
  const status = await main(['types', ...paths], {
    workingFolder,
    env: {},
    isTerminal: false,
    out: (text) => void (printed.out += text),
    err: (text) => void (printed.err += text),
  })
  return { status, ...printed }
}
