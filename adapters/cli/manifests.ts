import { placementCrds } from '../../core/placement/api/crds.js'
import { isDnsLabel, isDnsSubdomain } from '../../core/objects/text/names.js'
import { SYSTEM_NAMESPACE } from '../../core/snapshots/keys.js'
import { hubManifests, memberManifests, toYaml } from '../install/manifests.js'
import { EVERYTHING, type Placeable } from '../install/rbac.js'
import { EXIT, type Io } from './terminal/io.js'

export interface ManifestsFlags {
  readonly image: string
  readonly namespace?: string
  readonly resources?: readonly string[]
  readonly crds?: boolean
  readonly member?: boolean
}

const HUB_NOTICE = `# The account can read what may be placed, and read, create and delete every Secret.
# Guard it, and the right to create placements, as you would an administrator of the fleet.
`
const MEMBER_NOTICE = `# The account can read and write what may be placed, in every namespace.
# With roles, Secrets or workloads among that, it amounts to an administrator of the member.
`

function refusal(flag: string, written: string, expected: string): Error {
  return new Error(`${flag} must be ${expected}, not ${JSON.stringify(written)}`)
}

function parsePlaceable(written: string): Placeable {
  if (!isDnsSubdomain(written))
    throw refusal(
      '--resources',
      written,
      'lower-case plurals with their groups, such as services,deployments.apps',
    )
  const [plural = '', ...group] = written.split('.')
  return { plural, group: group.join('.') }
}

/** `fleetwright manifests`. It contacts no cluster. */
export function manifests(flags: ManifestsFlags, io: Io): number {
  const { image, namespace = SYSTEM_NAMESPACE, resources } = flags
  if (!isDnsLabel(namespace))
    throw refusal('--namespace', namespace, 'at most 63 lower-case letters, digits and inner dashes')
  if (!/^[\w[][\w.:/@[\]-]*$/.test(image))
    throw refusal('--image', image, 'an image such as team/fleetwright:1')
  const placeable = resources?.flatMap((list) => list.split(',')).map(parsePlaceable) ?? EVERYTHING
  if (flags.crds) io.out(toYaml(placementCrds))
  else if (flags.member) io.out(MEMBER_NOTICE + toYaml(memberManifests({ namespace, placeable })))
  else io.out(HUB_NOTICE + toYaml(hubManifests({ namespace, placeable }, image)))
  return EXIT.passed
}
