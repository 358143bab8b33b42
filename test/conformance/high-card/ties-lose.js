import { highCard } from "./rules.js";

export default highCard({ tiesPush: false, earlier: [highCard({ tiesPush: true })] });
