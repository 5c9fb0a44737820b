"""Lost Ponies: the cards and effects of Dead Horses, but nothing dies."""
