import { spawn } from 'node:child_process'
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** A temporary folder and the programs that run in it. None of them outlives this process. */
export interface Supervisor {
  readonly folder: string
  start(label: string, program: string, args: readonly string[]): void
  signal(label: string, signal: 'SIGSTOP' | 'SIGCONT'): void
  /** Ends a program with SIGKILL, which is no failure. It may then be started again. */
  crash(label: string): Promise<void>
  /** Throws, with the end of its log, if a program has ended. */
  assertRunning(): void
  logTail(label: string): string
  stop(): Promise<void>
}

// Exit handlers do not run after SIGKILL or when a test worker is torn down, but the system always closes
// our end of the pipe. So each program runs under a shell that kills it when its standard input ends.
const runUntilInputEnds = `
  folder=$1; pidFile=$2; shift 2
  exec 3<&0
  "$@" 3<&- & program=$!
  echo $program > "$pidFile"
  { read -r _ <&3; trap '' TERM; kill -KILL $program; sleep 0.2; rm -rf "$folder"; } &
  watcher=$!
  wait $program; status=$?
  kill $watcher
  wait; exit $status`

export function supervise(): Supervisor {
  const folder = mkdtempSync(join(tmpdir(), 'fleetwright-servers-'))
  const stops: (() => Promise<void>)[] = []
  const logFile = (label: string) => join(folder, `${label}.log`)
  const logTail = (label: string) => readFileSync(logFile(label), 'utf8').split('\n').slice(-15).join('\n')
  const pidFile = (label: string) => join(folder, `${label}.pid`)
  const endings = new Map<string, Promise<void>>()
  const signal = (label: string, name: NodeJS.Signals) => {
    const pid = Number(readFileSync(pidFile(label), 'utf8'))
    // Zero would be our whole process group.
    if (!(pid > 0)) throw new Error(`${label} has not started yet`)
    process.kill(pid, name)
  }
  let failure: { label: string; cause: string } | undefined

  return {
    folder,
    logTail,
    signal,
    async crash(label) {
      signal(label, 'SIGKILL')
      rmSync(pidFile(label))
      await endings.get(label)
      if (failure?.label === label) failure = undefined
    },
    start(label, program, args) {
      const log = openSync(logFile(label), 'w')
      // Detached, so that a Ctrl-C reaches only us and the shell lives to clean up.
      const shell = spawn(
        '/bin/sh',
        ['-c', runUntilInputEnds, 'sh', folder, pidFile(label), program, ...args],
        {
          stdio: ['pipe', log, log],
          detached: true,
        },
      )
      closeSync(log)
      const ended = new Promise<string>((resolve) => {
        shell.on('error', (error) => resolve(error.message))
        shell.on('exit', (status, signal) => resolve(signal ?? `exit status ${status}`))
      }).then((cause) => void (failure ??= { label, cause }))
      endings.set(label, ended)
      shell.unref()
      stops.push(() => {
        shell.ref()
        shell.stdin?.destroy()
        return ended
      })
    },
    assertRunning() {
      if (failure) throw new Error(`${failure.label} ended (${failure.cause}):\n${logTail(failure.label)}`)
    },
    async stop() {
      await Promise.all(stops.map((stop) => stop()))
      rmSync(folder, { recursive: true, force: true })
    },
  }
}
