import { execFile } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { findProgram } from '../servers/programs.js'

/** Unmodified kubectl, which sees no kubeconfig but the given text and has a cache of its own. */
export function kubectlFor(kubeconfig: string) {
  const folder = mkdtempSync(join(tmpdir(), 'fleetwright-kubectl-'))
  writeFileSync(join(folder, 'config'), kubeconfig, { mode: 0o600 })
  const program = findProgram('kubectl')
  const env = { HOME: folder, KUBECONFIG: join(folder, 'config') }
  /** Gives both outputs, and rejects with them if kubectl fails. */
  const run = (command: string, input?: object) =>
    new Promise<string>((resolve, reject) => {
      const child = execFile(program, command.split(' '), { env }, (error, out, err) =>
        error ? reject(error) : resolve(out + err),
      )
      child.stdin!.end(input && JSON.stringify(input))
    })
  const start = (command: string) => execFile(program, command.split(' '), { env })
  return { run, start, remove: () => rmSync(folder, { recursive: true, force: true }) }
}
