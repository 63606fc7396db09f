from games.models import LmsIdentity


def carry_identities_over(guest_id: int, account_id: int) -> None:
    """From now on the guest's launches open the account."""
    LmsIdentity.objects.filter(player=guest_id).update(player=account_id)
