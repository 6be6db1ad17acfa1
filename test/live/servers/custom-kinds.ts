import { setTimeout as sleep } from 'node:timers/promises'
import type { RawClient } from './http-client.js'

const LIMIT_MS = 60_000
const AGGREGATED = 'application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList'

async function isServed(client: RawClient, group: string, version: string, plural: string) {
  const path = `/apis/${group}/${version}`
  const [list, resources, groupPage, aggregated] = await Promise.all([
    // This also starts the kind's watch cache, which knows nothing older than itself.
    client.request('GET', `${path}/${plural}`),
    client.request('GET', path),
    client.request('GET', `/apis/${group}`),
    client.request('GET', '/apis', { accept: AGGREGATED }),
  ])
  return (
    list.status === 200 &&
    resources.body['resources']?.some(({ name }) => name === plural) &&
    groupPage.body['versions']?.some((each) => each.version === version) &&
    aggregated.body['items']
      .find(({ metadata }) => metadata.name === group)
      ?.versions.find((each) => each.version === version)
      ?.resources?.some(({ resource }) => resource === plural)
  )
}

/** `Established` is not enough: the handler and each discovery document learn of a CRD in their own time. */
export async function untilServed(client: RawClient, definitions: readonly object[]): Promise<void> {
  const deadlineMs = Date.now() + LIMIT_MS
  for (const { group, names, versions } of definitions.map((each) => each['spec'])) {
    for (const { name } of versions.filter(({ served }) => served)) {
      while (!(await isServed(client, group, name, names.plural))) {
        if (Date.now() > deadlineMs)
          throw new Error(`${names.plural} of ${group}/${name} are not served after ${LIMIT_MS / 1000} s`)
        await sleep(50)
      }
    }
  }
}
