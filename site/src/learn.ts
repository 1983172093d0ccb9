import "importances/elements";
