export const SHAPES: Record<string, (size: number) => import("../../bench/estates.mjs").Fields[]>;
export function overlayPerSite(size: number): Record<string, object>;
