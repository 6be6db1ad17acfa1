// Starts a real API server, and rewrites fixtures/answers.jsonl from what it says:
//   npx tsx test/sim/apiserver/cel/record-answers.ts
import { writeFileSync } from 'node:fs'
import { realSide } from '../../../live/differential/real-side.js'
import { rawClient } from '../../../live/servers/http-client.js'
import { startRealServers } from '../../../live/servers/real-servers.js'
import { ask } from './ask.js'

const { servers, stop } = await startRealServers(['cel'])
const client = rawClient(servers[0]!)
try {
  const lines = Object.entries(await ask(realSide(client))).map((entry) => `${JSON.stringify(entry)}\n`)
  writeFileSync(new URL('fixtures/answers.jsonl', import.meta.url), lines.join(''))
} finally {
  client.close()
  await stop()
}
