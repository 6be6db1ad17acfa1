import type { Play } from '../../world/stage.js'
import type { Session, Setback } from './verb.js'
import { apply } from './writes.js'

/** Gives a cluster the CRDs of the resources that the controllers have defined for it. */
export const installOwnCrds = (session: Session, cluster: string): Play<Setback | undefined> =>
  apply.play(session.stage.ownCrds(cluster), { ...session, cluster, manager: 'fleetwright' })
