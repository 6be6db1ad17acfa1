import { relative, resolve, sep } from 'node:path'
import * as E from 'fp-ts/lib/Either.js'
import { placementCrds } from '../../core/placement/api/crds.js'
import { isDnsLabel, isDnsSubdomain } from '../../core/objects/text/names.js'
import type { Controller } from '../../core/programs/controller.js'
import { checkControllers } from '../../core/runtime/check-controllers.js'
import { SYSTEM_NAMESPACE } from '../../core/snapshots/keys.js'
import { hubManifests, memberManifests, toYaml } from '../install/manifests.js'
import { ownCrds, ownHubManifests, ownMemberManifests, stemOf } from '../install/own-controllers.js'
import { EVERYTHING, type Placeable } from '../install/rbac.js'
import { EXIT, type Io } from './terminal/io.js'
import { printProblems } from './terminal/problems.js'

export interface ManifestsFlags {
  readonly controller?: readonly string[]
  readonly image?: string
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
const OWN_NOTICE = `# The account can read and write, in every namespace, the kinds in the controllers' watches and uses.
# If they need another, add it to uses or to --resources.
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

function placementText(
  flags: ManifestsFlags,
  version: string,
  named: readonly Placeable[] | undefined,
): string {
  const { image = `fleetwright:${version}`, namespace = SYSTEM_NAMESPACE } = flags
  const installation = { namespace, placeable: named ?? EVERYTHING }
  if (flags.crds) return toYaml(placementCrds)
  if (flags.member) return MEMBER_NOTICE + toYaml(memberManifests(installation))
  return HUB_NOTICE + toYaml(hubManifests(installation, image))
}

function ownText(
  flags: ManifestsFlags,
  controllers: readonly Controller[],
  others: readonly Placeable[],
  io: Io,
): string {
  const given = flags.controller ?? []
  checkControllers(controllers)
  if (controllers.length === 0) throw new Error(`${given.join(', ')} must export at least one controller`)
  if (flags.crds) return toYaml(ownCrds(controllers))
  const stem = stemOf(controllers)
  const { image = `${stem}:latest`, namespace = `${stem}-system` } = flags
  const installation = { namespace, controllers, others }
  if (flags.member) return OWN_NOTICE + toYaml(ownMemberManifests(installation))
  // The image has the project in its working folder, wherever that is here.
  const modules = given.map((path) =>
    relative(io.workingFolder, resolve(io.workingFolder, path)).replaceAll(sep, '/'),
  )
  return OWN_NOTICE + toYaml(ownHubManifests(installation, image, modules))
}

/** `fleetwright manifests`. It contacts no cluster. */
export async function manifests(flags: ManifestsFlags, version: string, io: Io): Promise<number> {
  const { image, namespace, resources } = flags
  if (namespace !== undefined && !isDnsLabel(namespace))
    throw refusal('--namespace', namespace, 'at most 63 lower-case letters, digits and inner dashes')
  if (image !== undefined && !/^[\w[][\w.:/@[\]-]*$/.test(image))
    throw refusal('--image', image, 'an image such as team/fleetwright:1')
  const named = resources?.flatMap((list) => list.split(',')).map(parsePlaceable)
  if (flags.controller) {
    const { loadModules } = await import('../modules/controller-modules.js')
    const modules = await loadModules(flags.controller, io.workingFolder)
    if (E.isLeft(modules)) return printProblems(modules.left.problems, io)
    io.out(ownText(flags, modules.right.controllers, named ?? [], io))
  } else io.out(placementText(flags, version, named))
  return EXIT.passed
}
