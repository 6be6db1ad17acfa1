import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { builtCommand } from '../../built-package.js'

/** A real `fleetwright start`, which can find no kubeconfig but the one that it is given. */
export function startFrom(command: string, ...args: string[]) {
  const child = spawn(process.execPath, [command, 'start', ...args], {
    env: { PATH: process.env['PATH'], KUBECONFIG: '/dev/null' },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const lines: { level: string; msg: string; instance: string; url?: string }[] = []
  createInterface(child.stdout).on('line', (line) => lines.push(JSON.parse(line)))
  const closed = once(child, 'close')
  return {
    lines,
    page: async (path: string) => (await fetch(`${lines[0]?.url}${path}`)).text(),
    async end(signal: NodeJS.Signals) {
      child.kill(signal)
      return (await closed)[0]
    },
  }
}

/** From the build that the tests of a run share. */
export const startProcess = (...args: string[]) => startFrom(builtCommand(), ...args)
