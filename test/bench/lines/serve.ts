import { fileURLToPath } from 'node:url'
import { rawClient } from '../../live/servers/http-client.js'
import type { Line } from '../line.js'
import { commandPath } from '../package-under-test.js'
import { perSecond, rateOver } from '../request-cycle.js'
import { withServer } from '../served.js'
import { rounded } from '../stopwatch.js'

const ROUNDS = 10
const CYCLES = 500
const MIN_SHARE = 0.5

const echo = [...process.execArgv, fileURLToPath(new URL('../echo-server.ts', import.meta.url))]

const line: Line = async () => {
  let [ours, bare] = [0, 0]
  await withServer([commandPath, 'serve'], (url) =>
    withServer(echo, async (echoUrl) => {
      for (let round = 0; round < ROUNDS; round++) {
        ours = Math.max(ours, await rateOver(rawClient({ url }), CYCLES))
        bare = Math.max(bare, await rateOver(rawClient({ url: echoUrl }), CYCLES))
      }
    }),
  )
  return [
    {
      work: 'Requests to `serve` over HTTP, one connection',
      measured: perSecond(ours),
      baseline: `\`node:http\` echo: ${perSecond(bare)}`,
      result: `${rounded(ours / bare)} of its rate`,
      target: `at least ${MIN_SHARE}`,
      met: ours >= MIN_SHARE * bare,
    },
  ]
}

export default line
