// What the scripts of `fleetwright envtest` run: main.js PROGRAM PARENT_PID FLAG...
import { escapeLine } from '../../core/objects/text/terminal.js'
import { causeOf } from '../files/file-error.js'
import { API_SERVER_HELP, startApiServer } from './api-server.js'
import { ETCD_HELP, startEtcd } from './etcd.js'
import { Flags } from './flags.js'

const PARENT_POLL_MS = 200

const [program, parent, ...words] = process.argv.slice(2)
const isEtcd = program === 'etcd'
const log = (line: string): void => void process.stderr.write(`${escapeLine(line)}\n`)
/** Nothing is on disk, so there is nothing to finish. */
const stop = (): never => process.exit(0)

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, stop)
// A suite that panics or times out stops nothing.
setInterval(() => process.ppid === Number(parent) || stop(), PARENT_POLL_MS).unref()
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined)

try {
  const flags = new Flags(words)
  if (flags.text('help') ?? flags.text('h')) process.stdout.write(isEtcd ? ETCD_HELP : API_SERVER_HELP)
  else if (flags.text('version'))
    console.log(isEtcd ? 'etcd Version: 3.6.0+fleetwright' : 'Kubernetes v1.34.0+fleetwright')
  else if (isEtcd) await startEtcd(flags)
  else await startApiServer(flags, process.env, log)
} catch (thrown) {
  process.stderr.write(`error: ${escapeLine(causeOf(thrown))}\n`, () => process.exit(2))
}
