import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Reporter } from '../../sim/outside/program.js'
import { causeOf } from '../files/file-error.js'
import type { Tenant } from '../server/scripting/own-door.js'
import { followOutput } from './output.js'
import { isRunnable } from './runnable.js'

/** What `--exec` runs. */
export interface Command {
  /** For `sh`. */
  readonly line: string
  readonly workingFolder: string
  readonly env: Readonly<Record<string, string | undefined>>
}

const SHELL = '/bin/sh'
/** In the environment of all that one start of the command has started. */
const MARK = 'FLEETWRIGHT_EXEC'
const LOOPBACK = '127.0.0.1'
/** How long the last output of a command that has exited is waited for. What it left running may hold the pipe. */
const LAST_WORDS_MS = 200

/** Runs the command only once it is told that its guard stands. */
const STARTER = `read go && exec ${SHELL} -c "$1" </dev/null 2>&1`

/**
 * Waits until its input ends, as it does however this process ends, and then kills the group. On Linux it
 * also finds what has left the group, by the mark.
 */
const GUARD = `trap '' INT TERM HUP
read over
kill -s KILL -- "-$1"
for round in 1 2 3 4 5; do
  left=$(grep -lzxF -- "$2" /proc/[0-9]*/environ | cut -d/ -f3)
  [ -z "$left" ] && break
  kill -s KILL $left
done
rm -rf -- "$3"`

/** Without the variables by which a client finds the cluster that it runs in, and with no proxy for loopback. */
function environmentOf({ env }: Command, folder: string): NodeJS.ProcessEnv {
  const direct = [LOOPBACK, env.NO_PROXY ?? env.no_proxy].filter(Boolean).join(',')
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('KUBERNETES_'))),
    KUBECONFIG: join(folder, 'kubeconfig'),
    KUBECACHEDIR: join(folder, 'cache'),
    NO_PROXY: direct,
    no_proxy: direct,
    [MARK]: folder,
  }
}

function writeKubeconfigIn(folder: string, text: string): void {
  writeFileSync(join(folder, 'draft'), text, { mode: 0o600 })
  renameSync(join(folder, 'draft'), join(folder, 'kubeconfig'))
}

function signalGroup({ pid }: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (pid !== undefined) process.kill(-pid, signal)
  } catch {
    // It has ended by itself.
  }
}

const exitOf = (child: ChildProcess): Promise<string> =>
  once(child, 'exit').then(
    ([status, signal]) => (signal ? `was killed by ${signal}` : `exited with status ${status}`),
    (thrown) => `could not be started: ${causeOf(thrown)}`,
  )

/** Starts the command in a process group of its own, beside a guard that outlives this process to end it. */
export function startCommand(
  command: Command,
  kubeconfig: () => string,
  reporter: Pick<Reporter, 'printed' | 'ended'>,
): Tenant {
  const folder = mkdtempSync(join(tmpdir(), 'fleetwright-exec-'))
  writeKubeconfigIn(folder, kubeconfig())
  const child = spawn(SHELL, ['-c', STARTER, 'sh', command.line], {
    cwd: command.workingFolder,
    env: environmentOf(command, folder),
    detached: true,
    stdio: ['pipe', 'pipe', 'ignore'],
  })
  const exit = exitOf(child)
  if (child.pid === undefined) {
    rmSync(folder, { recursive: true, force: true })
    void exit.then(reporter.ended)
    return { end: () => undefined }
  }
  const guard = spawn(SHELL, ['-c', GUARD, 'sh', String(child.pid), `${MARK}=${folder}`, folder], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  })
  const swept = exitOf(guard)
  for (const { stdin } of [child, guard]) stdin?.on('error', () => undefined)
  child.stdin.end(guard.pid === undefined ? '' : '\n')
  const output = followOutput(child.stdout, reporter.printed)
  void exit.then(async (how) => {
    await Promise.race([output.ended, sleep(LAST_WORDS_MS, undefined, { ref: false })])
    output.flush()
    reporter.ended(how)
  })
  return {
    freeze: () => signalGroup(child, 'SIGSTOP'),
    thaw: () => signalGroup(child, 'SIGCONT'),
    fleetChanged: () => writeKubeconfigIn(folder, kubeconfig()),
    isWorking: () => child.pid !== undefined && isRunnable(child.pid),
    async end() {
      signalGroup(child, 'SIGKILL')
      guard.stdin?.end()
      await Promise.all([exit, swept])
      child.stdout.destroy()
    },
  }
}
