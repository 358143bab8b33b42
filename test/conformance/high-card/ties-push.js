import { highCard } from "./rules.js";

export default highCard({ tiesPush: true, earlier: [highCard({ tiesPush: false })] });
