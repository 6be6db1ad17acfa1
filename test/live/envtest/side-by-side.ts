import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterAll, beforeAll, expect } from 'vitest'
import { authority } from '../../adapters/envtest/certificates.js'
import {
  printedAssets,
  startControlPlane,
  untilServed,
  writeCredentials,
} from '../../adapters/envtest/control-plane.js'
import { startWebhooks } from '../../adapters/server/webhook-server.js'
import { findProgram } from '../servers/programs.js'
import { builtPackage } from '../../built-package.js'

const PATCH_TYPES = {
  merge: 'application/merge-patch+json',
  json: 'application/json-patch+json',
  apply: 'application/apply-patch+yaml',
}

/** What two servers cannot agree on. The order of ownership records follows their times. */
function comparable(value) {
  const text = JSON.stringify(value, (key, part) => {
    if (key === 'resourceVersion' || key === 'continue') return part && 'set'
    if (key !== 'managedFields' || !Array.isArray(part)) return part
    const nameOf = ({ manager, operation, apiVersion, subresource }) =>
      [manager, operation, apiVersion, subresource].join()
    return part.toSorted((left, right) => nameOf(left).localeCompare(nameOf(right)))
  })
  return JSON.parse(
    text
      .replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, 'UID')
      .replace(/\d{4}-\d\d-\d\dT[\d:]+Z/g, 'TIME')
      .replace(/generated-\w{5}/g, 'generated-NAME'),
  )
}

/** A real server first tries a write on the object in its cache, and if that is stale sends the reviews twice. */
async function untilCached({ client }, path) {
  const [object] = path.split(/\?|\/(?:status|scale)\b/)
  const { metadata } = (await client.request('GET', object)).body
  if (metadata?.name) await client.request('GET', `${object}?resourceVersion=${metadata.resourceVersion}`)
}

/** The real programs and the stand-ins, started with envtest's flags and one set of webhooks. */
export function sideBySide(respond) {
  const both = {}
  const cleanups = []
  beforeAll(async () => {
    const folder = mkdtempSync(join(tmpdir(), 'fleetwright-'))
    cleanups.push(() => rmSync(folder, { recursive: true }))
    both.credentials = writeCredentials(folder)
    both.strangers = authority(folder, 'strangers')
    both.webhooks = await startWebhooks(authority(folder, 'webhooks').server('tls'), respond)
    cleanups.push(both.webhooks.close)
    const start = async (name, assets, flags) => {
      both[name] = await startControlPlane(assets, both.credentials, { flags })
      cleanups.push(both[name].stop)
      const address = { url: both[name].url, caFile: both.credentials.caFile, ...both.credentials.admin }
      await untilServed(address, '/api/v1/namespaces/default/services/kubernetes')
      await untilServed(address, '/api/v1/namespaces/kube-public')
    }
    await Promise.all([
      // Without a default route, the real one cannot choose an address to advertise.
      start('real', dirname(findProgram('kube-apiserver')), [
        '--advertise-address=127.0.0.1',
        '--endpoint-reconciler-type=none',
      ]),
      start('standIn', printedAssets(builtPackage(), { XDG_CACHE_HOME: folder })),
    ])
  })
  afterAll(async () => {
    for (const cleanup of cleanups.reverse()) await cleanup()
  })

  /** Each answer of a story, with the admission reviews that came before it. */
  async function transcriptOf(side, story) {
    const transcript = []
    const { calls } = both.webhooks
    const note = (title, value) => void transcript.push([title, value])
    async function send(
      method,
      path,
      body,
      { client = side.client, shape = (answer) => answer, accept } = {},
    ) {
      if (method !== 'GET' && method !== 'POST') await untilCached(side, path)
      calls.length = 0
      const contentType = PATCH_TYPES[method]
      const answer = await client.request(contentType ? 'PATCH' : method, path, { body, contentType, accept })
      const reviews = calls.filter(({ review }) => review.kind === 'AdmissionReview')
      // Validating webhooks are called side by side.
      const inOrder = reviews.filter(({ name }) => !name.startsWith('validate'))
      const others = reviews.filter((call) => !inOrder.includes(call))
      others.sort((left, right) => left.name.localeCompare(right.name))
      note(
        `${method} ${path.replace(/continue=.*/, '')}`,
        shape({ ...answer, reviews: [...inOrder, ...others] }),
      )
      return answer.body
    }
    await story(send, { ...side, note })
    return comparable(transcript)
  }

  /** Plays a story on both, and gives the real transcript. */
  both.compare = async (story) => {
    const real = await transcriptOf(both.real, story)
    const standIn = await transcriptOf(both.standIn, story)
    for (const [index, step] of real.entries())
      expect.soft(standIn[index], `${index}: ${step[0]}`).toEqual(step)
    expect(standIn).toHaveLength(real.length)
    return real.map(([, value]) => value)
  }
  return both
}
